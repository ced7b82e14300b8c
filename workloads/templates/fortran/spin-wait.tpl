== barrier-per-tiny-sweep
flags: -fopenmp
threads: 2
env: OMP_NUM_THREADS=2 OMP_WAIT_POLICY=active
also: true-sharing, scalar-loop
--
real(dp) :: x(64,2)
contains
subroutine setup
  call random_number(x)
end subroutine
integer(i8) function step()
  integer :: j, t
  !$omp parallel private(t,j)
@slow
  do t=1,300
    !$omp do
    do j=1,2
@fast
  !$omp do
  do j=1,2
    do t=1,300
@end
      x(:,j) = x(:,j)*0.5d0+t
    end do
  end do
  !$omp end parallel
  step = bits(x(seven,1))
end function
